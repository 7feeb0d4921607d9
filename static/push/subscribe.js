// Asks the browser for a push subscription, and sends it with the form.
import { started } from "./install.js";

const form = document.getElementById("push-on");
const part = (name) => form.querySelector(`[data-when="${name}"]`);

async function subscribe(pushManager) {
  if ((await Notification.requestPermission()) !== "granted") throw new Error("Not allowed");
  // An old subscription may be someone else's, or one that the push service has dropped.
  await (await pushManager.getSubscription())?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: form.dataset.key });
  const { endpoint, keys } = subscription.toJSON();
  form.elements.endpoint.value = endpoint;
  form.elements.public_key.value = keys.p256dh;
  form.elements.auth_secret.value = keys.auth;
  form.submit();
}

async function offer() {
  if (!(await started)?.pushManager) return;
  const { pushManager } = await navigator.serviceWorker.ready;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    subscribe(pushManager).catch(() => (part("refused").hidden = false));
  });
  part("unable").hidden = true;
  part("able").hidden = false;
  // The browser may have ended a subscription that the site still has.
  if (form.hidden) form.hidden = (await pushManager.getSubscription())?.endpoint === form.dataset.endpoint;
}

offer();
