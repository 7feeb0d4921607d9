// The sheet and the reply form open by the address alone. This adds the focus, Escape, and a tidy history.
const SHEETS = ["#sheet", "#reply"];
const hasBar = () => Boolean(document.querySelector(".status-bar")?.offsetHeight);
const isOpen = () => hasBar() && SHEETS.includes(location.hash);
let opener = null;

function open(hash) {
  opener = document.activeElement;
  location.hash = hash;
  document.querySelector(hash === "#reply" ? "#reply textarea" : hash)?.focus({ preventScroll: true });
}

function close() {
  if (opener) history.back();
  else location.replace("#closed");
}

export function showReply() {
  if (hasBar() && !isOpen()) open("#reply");
}

export function offerSheets() {
  document.addEventListener("click", (event) => {
    const hash = event.target.closest("a")?.getAttribute("href");
    if (hash === "#closed") close();
    else if (SHEETS.includes(hash) && hasBar() && !isOpen()) open(hash);
    else return;
    event.preventDefault();
  });
  document.addEventListener("keydown", (event) => event.key === "Escape" && !event.defaultPrevented && isOpen() && close());
  addEventListener("hashchange", () => {
    if (isOpen()) return;
    opener?.focus({ preventScroll: true });
    opener = null;
  });
}
