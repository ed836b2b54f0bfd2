// Everything that the viewer says, in English and Chinese.

const WORDS = {
  en: {
    teams: ["Red", "Blue"],
    players: {},
    court: "A half court, seen from the centre line",
    play: "Play",
    pause: "Pause",
    seek: "Time",
    speed: "Speed",
    fullScreen: "Full screen",
    events: "Play by play",
    loading: "Loading the replay…",
    failed: "The replay could not be loaded.",
    clear: "Take it beyond the arc",
    won: (team) => `${team} wins`,
    draw: "A draw",
    forfeit: (team) => `${team} forfeits`,
    popups: { block: "Block", steal: "Steal", rebound: "Rebound", screen: "Screen", timeout: "Shot clock" },
    score: (player, points) => `${player} +${points}`,
    miss: (player, points) => `${player} misses${points === 3 ? " a three" : ""}`,
    block: (player, victim) => `${player} blocks ${victim}`,
    steal: (player, victim) => (victim ? `${player} steals from ${victim}` : `${player} steals`),
    rebound: (player) => `${player} rebounds`,
    timeout: () => "The shot clock runs out",
  },
  zh: {
    teams: ["红队", "蓝队"],
    players: { Jokic: "约基奇", Zion: "锡安", James: "詹姆斯", Thompson: "汤普森", Curry: "库里" },
    court: "从中线望去的半场",
    play: "播放",
    pause: "暂停",
    seek: "时间",
    speed: "倍速",
    fullScreen: "全屏",
    events: "文字直播",
    loading: "正在加载回放…",
    failed: "回放加载失败。",
    clear: "先运球出三分线",
    won: (team) => `${team} 获胜`,
    draw: "平局",
    forfeit: (team) => `${team} 判负`,
    popups: { block: "盖帽", steal: "抢断", rebound: "篮板", screen: "掩护", timeout: "进攻超时" },
    score: (player, points) => `${player} 得 ${points} 分`,
    miss: (player, points) => `${player} ${points === 3 ? "三分" : "两分"}不中`,
    block: (player, victim) => `${player} 盖掉 ${victim}`,
    steal: (player, victim) => (victim ? `${player} 抢断 ${victim}` : `${player} 抢断`),
    rebound: (player) => `${player} 抢到篮板`,
    timeout: () => "进攻超时",
  },
};

function wordsFor(element) {
  const language = element.closest("[lang]")?.lang ?? navigator.language;
  return language.startsWith("zh") ? WORDS.zh : WORDS.en;
}

// An element with a class and children. Strings stay text.
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

function clockText(seconds) {
  const whole = Math.max(0, Math.ceil(seconds - 1e-6));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
