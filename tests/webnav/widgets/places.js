// Provinces, cities and districts: too many to open one by one.

const PLACES = {
  ...Object.fromEntries(
    "河北 山西 辽宁 吉林 安徽 福建 江西 山东 河南 湖北 湖南 广东 海南 四川 贵州 云南 陕西 甘肃 青海"
      .split(" ")
      .map((name) => [`${name}省`, { [`${name}甲市`]: ["城东区", "城西区"], [`${name}乙市`]: ["城南区", "城北区"] }]),
  ),
  江苏省: { 南京市: ["玄武区", "鼓楼区"], 徐州市: ["云龙区", "鼓楼区"] },
  浙江省: { 宁波市: ["海曙区", "江北区"], 杭州市: ["上城区", "西湖区", "滨江区"] },
};

function placesUnder(path) {
  const level = path.reduce((places, name) => places[name], PLACES);
  return Array.isArray(level) ? level : Object.keys(level);
}
