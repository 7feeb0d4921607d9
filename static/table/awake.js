// Keeps the screen on. Only pages on https have the Wake Lock; on plain http a video
// plays behind the page, since Chromium keeps the screen on for a live stream that is in view.
let wakeLock = null;
let video = null;

export async function stayAwake() {
  if (document.hidden) return;
  if (!navigator.wakeLock) {
    video ??= blankVideo();
    video.play().catch(() => {});
  } else if (!wakeLock || wakeLock.released) {
    wakeLock = await navigator.wakeLock.request("screen").catch(() => null);
  }
}

function blankVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const draw = () => canvas.getContext("2d").fillRect(0, 0, 2, 2);
  draw();
  setInterval(draw, 1000);
  const blank = document.createElement("video");
  Object.assign(blank, { className: "keep-awake", muted: true, playsInline: true, srcObject: canvas.captureStream() });
  blank.ariaHidden = "true";
  return document.body.appendChild(blank);
}
