// Not a module, as a page that is opened from a folder may load none.
if (location.protocol === "file:") document.getElementById("unserved")?.removeAttribute("hidden");
