// Rows of choices that are all in view.

for (const row of all(".x-ticks")) {
  const inputs = all("input", row);
  const read = () => inputs.filter((input) => input.checked).map((input) => input.value);
  enrol(row, read, () => inputs.forEach((input) => (input.checked = input.defaultChecked)));
}

for (const row of all(".x-chips")) {
  const chips = [...row.children];
  const lit = () => chips.filter((chip) => chip.classList.contains("x-on"));
  const light = (wanted) => chips.forEach((chip) => chip.classList.toggle("x-on", wanted.includes(chip)));
  const atFirst = lit();

  for (const chip of chips) {
    chip.addEventListener("click", (event) => {
      event.preventDefault();
      if (row.classList.contains("x-several")) chip.classList.toggle("x-on");
      else light([chip]);
    });
  }
  enrol(row, () => lit().map((chip) => chip.textContent), () => light(atFirst));
}
