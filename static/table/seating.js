// The host drags a player onto another's place in the circle. Pointer Events, since phones have no drag and drop.
const DRAG_PIXELS = 8;

export function dragSeats(root, moved) {
  root.addEventListener("pointerdown", (down) => {
    const seat = down.target.closest("[data-drag]");
    if (!seat) return;
    const others = [...seat.parentElement.querySelectorAll("[data-drag]")].filter((other) => other !== seat);
    const gesture = new AbortController();
    const listen = (type, listener) => window.addEventListener(type, listener, { signal: gesture.signal });
    let target = null;

    listen("pointermove", (move) => {
      const [x, y] = [move.clientX - down.clientX, move.clientY - down.clientY];
      if (Math.hypot(x, y) < DRAG_PIXELS && !seat.hasAttribute("data-is-dragged")) return;
      seat.toggleAttribute("data-is-dragged", true);
      seat.style.transform = `translate(${x}px, ${y}px)`;
      target = nearest(others, move, Math.hypot(x, y));
      for (const other of others) other.toggleAttribute("data-is-target", other === target);
    });
    const letGo = (event) => {
      gesture.abort();
      seat.removeAttribute("data-is-dragged");
      seat.style.transform = "";
      target?.removeAttribute("data-is-target");
      if (target && event.type === "pointerup") moved(seat.dataset.drag, target.dataset.drag);
    };
    listen("pointerup", letGo);
    listen("pointercancel", letGo);
  });
}

// The nearest seat, unless the finger is nearer still to where it started.
function nearest(seats, pointer, distance) {
  let found = null;
  for (const seat of seats) {
    const box = seat.getBoundingClientRect();
    const gap = Math.hypot(box.x + box.width / 2 - pointer.clientX, box.y + box.height / 2 - pointer.clientY);
    if (gap < distance) [found, distance] = [seat, gap];
  }
  return found;
}
