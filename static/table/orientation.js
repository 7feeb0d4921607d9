// Tells whether the phone lies face down, in the browsers that report it without asking: undefined in the others.
const MOST_TILT_DEGREES = 45;
const cos = (degrees) => Math.cos((degrees * Math.PI) / 180);

export const orientation = { isFaceDown: undefined };

window.addEventListener("deviceorientation", ({ beta, gamma }) => {
  // The product is how far the screen points upwards, from -1 to 1. A computer reports null.
  orientation.isFaceDown = beta === null ? undefined : cos(beta) * cos(gamma) < -cos(MOST_TILT_DEGREES);
});
