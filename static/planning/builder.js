// Spares the setup builder two taps. It works without this.
{
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replace(/ł/gi, "l").toLowerCase();
  const search = document.querySelector("[name=search]");

  search.addEventListener("input", () => {
    const words = plain(search.value).split(/\s+/);
    for (const role of document.querySelectorAll("[data-searched]")) {
      role.hidden = !words.every((word) => plain(role.dataset.searched).includes(word));
    }
  });

  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    document.getElementById("search-roles").click();
  });

  // A shared text sets the fields below the list, so those should show it before they are touched.
  document.querySelector("[name=role_list]").addEventListener("input", (event) => {
    if (event.inputType === "insertFromPaste" && /^@closed/m.test(event.target.value)) {
      document.getElementById("read-list").click();
    }
  });
}
