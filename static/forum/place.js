// Whoever replies or votes in the middle of a thread comes back to the very line that was on screen.
const KEY = "place";

// The first post in view, unless the reader has no place to lose.
function postBeingRead(form) {
  const list = document.querySelector("#posts:not(.chat)");
  const posts = [...(list?.querySelectorAll(".post") ?? [])];
  if (!posts.length) return null;
  const isMidway =
    "end" in list.dataset
      ? scrollY > 0 && posts.at(-1).getBoundingClientRect().top > innerHeight
      : "behind" in list.dataset || form.closest(":target, #sheet");
  return isMidway ? (posts.find((post) => post.getBoundingClientRect().bottom > 0) ?? posts.at(-1)) : null;
}

function note(form) {
  // A post that was sent back has brought its place along.
  const kept = document.querySelector("#reply [name=place][data-kept]");
  const post = !kept && postBeingRead(form);
  if (!kept && !post) return form.elements.place?.remove();
  const field = form.elements.place ?? form.appendChild(Object.assign(document.createElement("input"), { type: "hidden", name: "place" }));
  field.value = kept ? kept.value : `${post.dataset.number}:${post.dataset.post}`;
  try {
    if (post) sessionStorage.setItem(KEY, JSON.stringify({ id: post.id, top: post.getBoundingClientRect().top }));
  } catch {}
}

function comeBack() {
  try {
    const { id, top } = JSON.parse(sessionStorage.getItem(KEY));
    if (location.hash !== `#${id}`) return;
    sessionStorage.removeItem(KEY);
    scrollBy({ top: document.getElementById(id).getBoundingClientRect().top - top, behavior: "instant" });
  } catch {}
}

export function keepPlace() {
  document.addEventListener("submit", ({ target }) => target.matches("#reply, .ballot") && note(target));
  addEventListener("load", comeBack);
}
