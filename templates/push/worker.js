{% load static %}// Shows pushed messages, and a page of its own when there is no connection. It stores nothing.
const OFFLINE_PAGE = "{{ offline_page|escapejs }}";
const NOT_SENT_PAGE = "{% filter escapejs %}{% include "push/offline.html" with not_sent=True %}{% endfilter %}";
const ICON = "{% static 'push/icon-192.png' %}";

self.addEventListener("install", () => self.skipWaiting());
// With preloading, a page does not wait for this worker to wake.
self.addEventListener("activate", (event) => event.waitUntil(self.registration.navigationPreload?.enable()));

self.addEventListener("fetch", (event) => {
  // Some browsers lose a form's files on the way through a worker.
  const hasFiles = event.request.headers.get("Content-Type")?.startsWith("multipart/");
  if (event.request.mode === "navigate" && !hasFiles) event.respondWith(pageFor(event));
});

async function pageFor(event) {
  try {
    return (await event.preloadResponse) ?? (await fetch(event.request));
  } catch {
    const { method, referrer } = event.request;
    const back = referrer.startsWith(`${location.origin}/`) ? referrer : "/";
    const page = method === "GET" ? OFFLINE_PAGE : NOT_SENT_PAGE.replace("#back", () => back.replaceAll('"', "%22"));
    return new Response(page, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });
  }
}

self.addEventListener("push", (event) => {
  const { title, body, url } = event.data.json();
  event.waitUntil(self.registration.showNotification(title, { body, icon: ICON, tag: url, data: url }));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(self.clients.openWindow(event.notification.data));
});
