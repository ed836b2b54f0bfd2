// One search form for every library: its options, and its model stated where the judge reads it.

const option = (label, ...children) => ({
  label,
  value: label,
  key: label,
  id: label,
  title: label,
  text: label,
  ...(children.length && { children }),
});
const options = (...labels) => labels.map((label) => option(label));

const LISTS = {
  states: options("待付款", "已发货", "已完成", "已取消"),
  channels: options("官网", "门店", "电话", "小程序"),
  payments: options("微信", "支付宝", "银行卡"),
  services: options("包邮", "保价", "安装"),
  places: [option("浙江省", ...options("杭州市", "宁波市")), option("江苏省", ...options("南京市", "苏州市"))],
  teams: [option("销售中心", ...options("华东组", "华南组")), option("运营中心", ...options("客服组", "仓储组"))],
};

function written(value) {
  if (value instanceof Date) return value.toLocaleDateString("sv");
  if (Array.isArray(value)) return value.map(written).filter(Boolean).sort().join();
  return String(value || "");
}

function stateModel(model) {
  const output = document.querySelector("#whole-model") ?? document.body.appendChild(document.createElement("input"));
  const entries = Object.entries(model).map(([name, value]) => [name, written(value)]);
  const set = entries.filter(([, value]) => value).map((entry) => entry.join("="));
  Object.assign(output, { id: "whole-model", type: "hidden", value: set.sort().join(" ") });
}

/** Mounts the template #form. `empty` is the model at the start, and `shown` rewrites it for the judge. */
function mountVue(library, empty, shown = (model) => model, extra = {}) {
  const m = Vue.reactive(empty);
  Vue.watchEffect(() => stateModel(shown(m)));
  const template = document.querySelector("#form").textContent;
  Vue.createApp({ template, setup: () => ({ m, ...LISTS, ...extra }) })
    .use(library)
    .mount("#app");
}

/** The same in Vue 2, where `empty` must name every field. */
function mountVue2(library, empty, shown = (model) => model, extra = {}) {
  Vue.use(library);
  const template = document.querySelector("#form").textContent;
  const form = new Vue({ el: "#app", template, data: { m: empty, ...LISTS, ...extra } });
  form.$watch("m", (m) => stateModel(shown(m)), { deep: true, immediate: true });
}

/** Fills a plain form's lists, and keeps its model stated. */
function mountForm() {
  const add = (parent, tag, settings) => parent.appendChild(Object.assign(document.createElement(tag), settings));
  for (const holder of document.querySelectorAll("[data-list]")) {
    const { list, radio, checkbox } = holder.dataset;
    for (const { label, children } of LISTS[list]) {
      if (children) add(holder, "optgroup", { label }).append(...children.map(({ text }) => new Option(text)));
      else if (holder.matches("select")) holder.append(new Option(label));
      else {
        const settings = { type: radio ? "radio" : "checkbox", name: radio ?? checkbox, value: label };
        add(add(holder, "label"), "input", settings).after(` ${label} `);
      }
    }
  }
  setInterval(() => {
    const data = new FormData(document.forms[0]);
    const parts = (name) => data.getAll(name).flatMap((value) => value.split(/ [-至] /));
    stateModel(Object.fromEntries([...data.keys()].map((name) => [name.replace("[]", ""), parts(name)])));
  }, 300);
}
