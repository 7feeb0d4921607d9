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

// One stamp of the server's time serves every countdown on the page.
function skewAt(now) {
  const stamp = document.querySelector("[data-now]");
  if (stamp && !skews.has(stamp)) skews.set(stamp, stamp.dataset.now - now);
  return skews.get(stamp) ?? 0;
}

function tick() {
  for (const countdown of document.querySelectorAll(".countdown")) {
    const now = Date.now() / 1000;
    const left = Math.floor(countdown.dataset.until - now - skewAt(now));
    countdown.textContent = left > 0 ? spell(left) : countdown.dataset.over;
    countdown.classList.toggle("soon", left < 3600);
  }
}
tick();
setInterval(tick, 1000);
document.addEventListener("forum:news", tick);

// Whoever follows a link to the picker has come to choose, so an only question opens even if it has its answer.
function openPicker() {
  const [question, ...others] = document.querySelectorAll("#picker:target:not(:has(.suggestions)) > details");
  if (!question || question.open || others.length) return;
  question.open = true;
  question.scrollIntoView({ behavior: "instant" });
}
addEventListener("load", openPicker);
addEventListener("hashchange", openPicker);
