// A card shows its face only while a finger, the space bar or Enter holds it.
export function holdCards(root) {
  const cardOf = (event) => event.target.closest?.(".secret");
  const release = () => root.querySelector(".secret[data-is-held]")?.removeAttribute("data-is-held");

  root.addEventListener("pointerdown", (event) => cardOf(event)?.toggleAttribute("data-is-held", true));
  root.addEventListener("keydown", (event) => {
    if (event.key === " " || event.key === "Enter") cardOf(event)?.toggleAttribute("data-is-held", true);
  });
  root.addEventListener("contextmenu", (event) => cardOf(event) && event.preventDefault());
  for (const type of ["pointerup", "pointercancel", "keyup", "blur"]) window.addEventListener(type, release);
  document.addEventListener("visibilitychange", release);
}
