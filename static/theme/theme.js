// Closes an open drop-down menu on a tap elsewhere or on Escape.
function closeMenus(except) {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(except)) menu.open = false;
  }
}
document.addEventListener("click", (event) => closeMenus(event.target));
// One that opens at the edge of the screen is brought into view.
document.addEventListener("click", ({ target }) => {
  const menu = target.closest("details.menu > summary")?.parentElement;
  if (menu) requestAnimationFrame(() => menu.open && menu.lastElementChild.scrollIntoView({ block: "nearest" }));
});
document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(null));
