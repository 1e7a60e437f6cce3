// A one-line box turns line breaks and tabs into spaces, which would run a notice's names together.
// So the Zone box gets marks in their place, which pages/incident/zone_box.py reads.
document.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain").trim();
  if (!event.target.closest(".st-key-regions") || !/[\n\r\t]/.test(text)) return;
  event.preventDefault();
  document.execCommand("insertText", false, text.replace(/\r\n?|\n/g, " ¶ ").replaceAll("\t", ", "));
});
