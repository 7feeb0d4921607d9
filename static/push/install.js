// Starts the service worker, where the browser allows one.
export const started = navigator.serviceWorker?.register("/service-worker.js").catch(() => null);
