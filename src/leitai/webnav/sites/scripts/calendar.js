// A month's calendar that opens under a date box.

const WEEKDAYS = "日一二三四五六";
const SHOWN_DAYS = 42;
const PAGERS = [["«", -12], ["‹", -1], ["›", 1], ["»", 12]];

function isoDay(day) {
  const two = (number) => String(number).padStart(2, "0");
  return `${day.getFullYear()}-${two(day.getMonth() + 1)}-${two(day.getDate())}`;
}

function drawMonth(calendar, input, year, month) {
  const first = new Date(year, month, 1);
  const head = make("div", "x-month");
  for (const [sign, months] of PAGERS) {
    if (months === 1) head.append(make("b", "", `${first.getFullYear()}年 ${first.getMonth() + 1}月`));
    const pager = head.appendChild(make("span", "x-pager", sign));
    pager.addEventListener("click", () => drawMonth(calendar, input, year, month + months));
  }
  const table = make("table");
  table.insertRow().append(...[...WEEKDAYS].map((name) => make("th", "", name)));
  for (let index = 0; index < SHOWN_DAYS; index++) {
    if (index % WEEKDAYS.length === 0) table.insertRow();
    const day = new Date(year, month, 1 - first.getDay() + index);
    table.rows[table.rows.length - 1].append(dayCell(input, day, first));
  }
  calendar.replaceChildren(head, table);
}

function dayCell(input, day, first) {
  const cell = make("td", day.getMonth() === first.getMonth() ? "" : "x-faint", day.getDate());
  cell.classList.toggle("x-on", isoDay(day) === input.value);
  cell.addEventListener("click", () => {
    input.value = isoDay(day);
    input.dispatchEvent(new Event("input", { bubbles: true }));
    input.dispatchEvent(new Event("change", { bubbles: true }));
    closePopup();
  });
  return cell;
}

for (const input of all(".x-dated")) {
  input.addEventListener("click", () => {
    const today = document.querySelector(".x-form").dataset.d;
    const [year, month] = (/^\d{4}-\d\d/.test(input.value) ? input.value : today).split("-").map(Number);
    const calendar = make("div", "x-calendar");
    drawMonth(calendar, input, year, month - 1);
    openPopup(input, calendar);
  });
  input.addEventListener("input", closePopup);
}
