// Submits the join form only once.
// A second tap would cancel the first one's answer, and with it the key to the seat that now bears the guest's name.
const PATIENCE_MS = 10000;
let sentAt = -Infinity;

document.getElementById("join")?.addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < PATIENCE_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});
window.addEventListener("pageshow", () => (sentAt = -Infinity));
