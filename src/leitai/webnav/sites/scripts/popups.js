// One pop-up is open at a time. A press outside it, or Escape, closes it.

let opened = null;

function closePopup() {
  const closing = opened;
  opened = null;
  if (!closing) return;
  closing.popup.hidden = true;
  if (closing.detached) closing.popup.remove();
}

function openPopup(anchor, popup) {
  closePopup();
  const detached = !popup.isConnected;
  popup.hidden = false;
  if (detached) {
    const box = anchor.getBoundingClientRect();
    document.body.append(popup);
    popup.style.minWidth = `${Math.min(box.width, 320)}px`;
    const furthest = document.documentElement.clientWidth - popup.offsetWidth;
    popup.style.left = `${Math.max(0, Math.min(box.left, furthest)) + scrollX}px`;
    popup.style.top = `${box.bottom + scrollY + 4}px`;
  }
  opened = { anchor, popup, detached };
}

document.addEventListener("mousedown", (event) => {
  const path = event.composedPath();
  if (opened && !path.includes(opened.popup) && !path.includes(opened.anchor)) closePopup();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" || event.key === "Tab") closePopup();
});
