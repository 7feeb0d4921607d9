// Countdowns run by the server's clock, since a phone's may be minutes off.
const skews = new WeakMap();
const unit = (value, name) =>
  new Intl.NumberFormat(document.documentElement.lang, { style: "unit", unit: name, unitDisplay: "short" }).format(value);

function spell(seconds) {
  const parts = [
    [Math.floor(seconds / 86400), "day"],
    [Math.floor(seconds / 3600) % 24, "hour"],
    [Math.floor(seconds / 60) % 60, "minute"],
    [seconds % 60, "second"],
  ];
  const first = parts.findIndex(([value]) => value > 0);
  return parts.slice(first, first + 2).map(([value, name]) => unit(value, name)).join(" ");
}

function tick() {
  for (const countdown of document.querySelectorAll(".countdown")) {
    const now = Date.now() / 1000;
    if (!skews.has(countdown)) skews.set(countdown, countdown.dataset.now - now);
    const left = Math.floor(countdown.dataset.until - now - skews.get(countdown));
    countdown.textContent = left > 0 ? spell(left) : countdown.dataset.over;
    countdown.classList.toggle("soon", left < 3600);
  }
}
tick();
setInterval(tick, 1000);
document.addEventListener("forum:news", tick);
