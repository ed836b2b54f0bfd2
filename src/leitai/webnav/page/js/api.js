// The functions that Python calls. world.py wraps all these files in one function, which ends here.

return {
  scan,
  state,
  closeness,
  tick,
  flip,
  clearBox,
  chooseNative,
  expectPopup,
  openPopup,
  lookAtPopup,
  filterPopup,
  scrollPopup,
  clickRows,
  hoverRow,
  confirmPopup,
  closePopup,
  lookAtCalendar,
  turnCalendar,
  pressArrowAgain: () => click(popup.lastArrow),
  jumpCalendar,
  pickCell,
  pickClock,
  startRecording,
  expectResults,
  results,
  canScrollPopup,
  openClock,
  canFilter: () => Boolean(filterInput(new View(popup.roots))),
  standsOut,
  lookAtSlider,
  nudgeSlider,
  pointOfStar,
  transfer,
  objections,
  anyMarkedWrong: (ids) => ids.some(isMarkedWrong),
  complains: (text) => WORDS.complaint.test(text),
  isPopupOpen: () => popupRoots().length > 0,
  type(id, text) {
    const { input } = controlOf(id);
    if (input) typeInto(input, text);
    return Boolean(input);
  },
  // A dropdown's input may double as its search box and its prompt, so only a locked one counts.
  typedText: (id) => (controlOf(id).input.readOnly ? controlOf(id).input.value : ""),
  commit: (id) => void sendEvent(controlOf(id).input, "change"),
  press: (id) => click(middleOf(controlOf(id))),
  point: (id) => pointOf(controlOf(id).box),
  async feelsMouse(id) {
    if (activity.mouseMoved && controlOf(id).box.matches(":hover")) return true;
    await tick();
    return false;
  },
  scrollToTop: () => scrollTo({ left: 0, top: 0, behavior: "instant" }),
  hasAnswered: () => activity.changedAt > activity.actedAt,
  hasFilledBoxes: () => typedValues() !== activity.typedBefore,
  refusal: () => activity.refused,
  guard: (on) => void (guarded = on),
  unseal,
  sealedElement: (place) => (plainTags.has(sealed[place].localName) ? null : sealed[place]),
  frame: (place) => opaqueFrames[place],
  frameOrigin: (place) => Object.values(contentOrigin(opaqueFrames[place])),
  showFrame: (place) => opaqueFrames[place].scrollIntoView({ block: "nearest", behavior: "instant" }),
  expectListeners() {
    addEventListener("leitai-listens", noteListener, { capture: true, signal: leaving.signal });
  },
  close() {
    guarded = false;
    changes.disconnect();
    leaving.abort();
  },
};
