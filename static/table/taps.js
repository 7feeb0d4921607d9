// Ignores the second half of a double tap.
// The screen can change between the halves of a double tap: "Rematch" would start the night, "Vote now" cast a vote.
const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 20;

export function ignoreDoubleTaps(root) {
  let last = null;
  root.addEventListener("click", (click) => {
    const button = click.target.closest("button[form]");
    // A key press has no place on the screen, and a double tap has no other tap between its halves.
    if (!button || !click.detail) {
      last = null;
      return;
    }
    const tap = { command: button.value, at: click.timeStamp, x: click.clientX, y: click.clientY };
    const isSecondHalf =
      last && tap.at - last.at < DOUBLE_TAP_MS && Math.hypot(tap.x - last.x, tap.y - last.y) < DOUBLE_TAP_PIXELS;
    if (isSecondHalf && tap.command !== last.command) click.preventDefault();
    else last = tap;
  });
}
