// What every library's page offers, so that one set of tests can fill them all.
// Each page defines model(), the library's own state, and adds to `sent` when a button is pressed.

var sent = [];
var STATES = ["存续", "注销", "吊销", "已迁出"];
var TAGS = ["高新", "上市", "国企", "外资"];
var BANKS = Array.from({ length: 120 }, (_, at) => `第${at + 1}支行`);
var FIRMS = ["华远科技", "华远物流", "北辰实业", "南山铝业"];
var STATIONS = ["北京", "北京西", "北京南", "上海", "上海虹桥"];
var node = (label, children) => ({ label, title: label, value: label, ...(children && { children }) });
var REGIONS = [
  node("浙江", [node("杭州", [node("西湖区"), node("滨江区")]), node("宁波", [node("海曙区")])]),
  node("江苏", [node("南京", [node("玄武区"), node("鼓楼区")])]),
];
var DEPARTMENTS = [node("总部", [node("研发部", [node("前端组"), node("后端组")]), node("财务部")]), node("分部", [node("销售部")])];
var later = (value) => new Promise((resolve) => setTimeout(() => resolve(value), 120));
var matching = (names, text) => names.filter((name) => text && name.includes(text));

// "?only=关键词,状态" hides every other field, with its caption.
addEventListener("load", () => {
  const only = new URLSearchParams(location.search).get("only")?.split(",");
  const rows = [...document.querySelectorAll(".el-form-item, .ant-form-item, .layui-form-item")].map((row) => [row]);
  const cells = [...document.querySelectorAll(".table > tbody > tr > td:nth-child(odd):not([colspan])")];
  for (const parts of only ? [...rows, ...cells.map((cell) => [cell, cell.nextElementSibling])] : []) {
    const text = parts[0].textContent.replace(/\s/g, "");
    if (![...only, "查询"].some((caption) => text.startsWith(caption))) parts.forEach((part) => (part.style.display = "none"));
  }
});
