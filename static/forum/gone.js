// Says so when the open thread can no longer be read. What was typed stays where it is.
document.addEventListener("htmx:beforeOnLoad", ({ target, detail }) => {
  if (target.id === "poll") document.getElementById("gone").hidden = detail.xhr.status !== 404;
});
