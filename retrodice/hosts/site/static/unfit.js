// Says why a page does not work. Not a module, as it must run where those cannot.
addEventListener("error", () => reveal("unfit"));
addEventListener("unhandledrejection", (event) => {
  setTimeout(() => event.defaultPrevented || reveal("unfit")); // unless the page has dealt with it
});
if (location.protocol === "file:") reveal("unserved");

/** @param {string} id */
function reveal(id) {
  const notice = document.getElementById(id);
  if (notice) notice.hidden = false;
}
