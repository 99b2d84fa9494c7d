function openPage() {
  /** @type {DiffPage | GalleryPage} */
  const page = JSON.parse(blobText("index"));
  document.title = `fxgate ${page.command}: ${page.subject}`;
  document.body.className = page.command;
  byId("command").textContent = page.command;
  byId("subject").textContent = page.subject;
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === searchBox() || !isPlainKey(event)) return;
    event.preventDefault();
    searchBox().select();
  });
  return page.command === "stats" ? new GalleryView(page) : new DiffView(page);
}

openPage();
