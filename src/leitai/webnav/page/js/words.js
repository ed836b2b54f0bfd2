// The words that Chinese forms share, and what a button's caption says that it does.

const WORDS = {
  search:
    /查询|查詢|搜索|搜尋|检索|檢索|查找|搜寻|筛选|过滤|[搜查]一[下搜查]|^(开始|立即|马上|点击)?[搜查找].{0,3}$|^(search|query|go|find|filter)$/i,
  notSearch: /^查看|^找回|历史|记录$|帮助|说明|条件$|结果$|须知|指南|热门|方式$|范围$/,
  advanced:
    /^(高级|更多|组合|精确|详细)(搜索|检索|查询|筛选|过滤|选项|条件)(条件|选项|项)?$|^更多..(条件|筛选)$|^高级$/,
  unfold: /^(点击)?(展开|显示更多|显示全部)|^更多$|^(advanced|expand|more)$/i,
  fold: /^(点击)?(收起|收缩|折叠|隐藏|收回)|^(普通|简单|基本|简易)(搜索|检索|查询)$/,
  reset: /重置|清空|清除|重填|重选$|重新填写|恢复默认|^(reset|clear)$/i,
  dismiss:
    /^(关闭|关闭(窗口|公告|提示|弹窗|广告)|取消|我?已?(知道|知晓|了解|明白)了?|我?已阅读?|好的?|跳过|忽略|(以后|稍后|下次)再说|暂不.{0,4}|不再(提示|显示)|[×✕✖✗xX╳]|close|cancel)$/i,
  confirm: /^((确定|确认|完成|应用|ok)(选择|筛选|条件)?|选[好完定]了?|好了|就选?这[些样])(\(\d+\))?$/i,
  commit: new RegExp(
    "提交|保存|暂存|支付|付款|删除|移除|购买|下单|结算|发送|发布|发表|注册|登录|登陆|退出|注销|确定|确认|同意|接受|" +
      "新增|新建|添加|创建|修改|编辑|更新|导出|导入|下载|上传|打印|审核|审批|批准|通过|驳回|拒绝|撤销|撤回|作废|" +
      "申请|预约|预订|订阅|报名|充值|提现|转账|退款|退订|绑定|解绑|启用|禁用|停用|冻结|执行|同步|重启|授权|签署|" +
      "加入|领取|投票|举报|下一步|批量|^完成|^(submit|save|pay|delete|remove|buy|send|ok|confirm|apply|login)",
    "i",
  ),
  // 支付方式 names a field and 已删除 a state: neither is an order to pay or to delete.
  noun: /(方式|状态|时间|日期|类型|类别|渠道|情况|结果|人员?|编号|金额|范围|机构|单位|部门|地区?|资本|年份|年度|来源)$|^[已未待]/,
  heading:
    /^(?!全部|所有|不限|按).{0,6}(状态|方式|类型|类别|分类|渠道|来源|等级|级别|性别|学历|地区|区域|省份|城市|年份|部门|行业|栏目)$/,
  anything: /^(全部|不限|所有|任意|全选|all$)/i,
  filter: /^(全部|不限|所有).{1,4}$|^.{2,4}排序$/,
  prompt:
    /^[-—\s=]*(请|点击|直接)?(选择|输入|填写|选取|搜索选择)(?![题法性])|^[-—=]{2}|^(please )?(select|choose)/i,
  barePrompt:
    /^[-—\s=]*((请|点击)?(选择|输入|填写)(内容|关键[字词])?|(please )?(select|choose))?[-—\s=.…]*$/i,
  aside: /^[(（][^)）]*[)）]$|^[必选]填项?$|^\+\d+$|^https?:\/\/$|。$/,
  example: /^([例比]?如|示?例)[:： ]|^例如|^e\.?g\b/i,
  nothingFound:
    /^(暂无|无匹配|没有(找到|匹配|数据|选项|结果)|无数据|无选项|未找到|请先|请再?输入|no (data|results?|match))/i,
  loading: /^(正在)?(加载|搜索|载入|查询)(中|结果)|^正在|^(loading|searching)/i,
  complaint: new RegExp(
    "^请(先|至少|重新)?(正确)?(输入|填写|选择|勾选)|不能|不得|不可为|不允许|必[填选须]|至少|不正确|不合法|不符合|不是.{0,4}(有效|合法)|" +
      "格式|长度|非法|无效的|有误|只能|超[出过].{0,4}(范围|限制)|验证码.{0,2}错|is required|not a valid",
  ),
  signIn: /登 ?[录陆入錄]|(log|sign) ?in/i,
  signOut: /^((安全)?退出(登录|系统)?|登出|注销登录)$/,
  onOrOff: /^(.|已?(开启|打开|关闭|启用|禁用|停用)|on|off)$/i,
  turnsPage: /^([上下前后]一?页|[首末尾]页|prev(ious)?|next)$/i,
  between: /^(至|到|[-~～—–－→]+|to)$/i,
  from: /开始|起始|最[低小少早]|下限|起$|^起|^从|\bstart|\bmin\b/i,
  until: /结束|截[止至]|终止|最[高大多晚]|上限|止$|^止|^[至到]$|\bend|\bmax\b/i,
  unit: /^[(（]?(万?亿?元|万|亿|[千公]?[克斤米里]|吨|kg|g|km|m|cm|㎡|m²|平米|平方米|岁|[天日月年周]|小时|分钟?|秒|[个人次条件页层室号名]|%|‰)(以上|以下|以内|起)?[)）]?$/i,
  date: /日期|时间|年月|月份|生日|期限|日$|yyyy|date|time/i,
  arrow: /^[▼▾▽⌄˅∨⏷▲▴⌃˄∧﹀vV]$/,
  expander: /^[▶▸►▷▹›>❯⏵▼▾▽⌄˅∨+＋\-−－⊞⊟]$/,
};

// Class names are the last resort, where behaviour and geometry leave the question open.
const NAMES = {
  on: /(^|[\s_-])((?<!(enter|leave|appear)-)active|selected|checked|current|cur|curr|on|this|act|chosen|choosed|true_full(_focus)?|checkbox1)($|\s)|radioed|onswitch/i,
  off: /(^|[\s_-])(disabled?|forbid(den)?)($|\s)/i,
  arrow: /arrow|caret|chevron|triangle|angle-?down|icon-?down|(^|[\s_-])(down|edge)($|[\s_-])/i,
  dropdown: /select(?!ed|ion)|dropdown|drop-down|combo|cascader|chosen/i,
  date: /date(?!d)|calendar|wdate|(time|month|year|range)-?picker|picker-(input|range)/i,
  range: /(^|[\s_-])range(mode)?($|\s)/i,
  notDate: /(up|vali|candi)date/gi,
  suggests: /autocomplete|auto-complete|suggest|typeahead/i,
  expander:
    /switch|expand|arrow|caret|toggl|tree-hit|fold(?!er)|plus|postfix|chevron|(icon|angle)-?right|iconClick/i,
  leaf: /leaf(?!-last)|noop|docu|indent/i,
  tick: /check(?!ed)|chk|radio/i,
  tab: /(^|[\s_-])tabs?($|[\s_-])|[a-z]Tabs?($|\s)/,
  pager: /paginat|pager|laypage|page-?(bar|nav)|ivu-page/i,
  menu: /(^|[\s_-])(navbar|nav|menu|sidebar|breadcrumb|footer)($|\s)/i,
  search: /search|query|magnif|sousuo|chaxun/i,
  close: /close|guanbi/i,
  clear: /clear|close|remove|delete/i,
  otherAction: /reset|save|submit|export|history|setting|toggle|refresh/i,
  error: /error|invalid|danger|explain|feedback|valid-?(msg|tip)|wrong/i,
  multiple: /multi|tags/i,
};

/** Text as a person would quote it: no icon-font glyphs, and no spaces inside 查 询. */
function tidy(text) {
  return text
    .replace(/[\uE000-\uF8FF\u200B-\u200D\uFEFF]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

function tidyCaption(text) {
  return tidy(text)
    .replace(/(?<=\p{Script=Han}) (?=\p{Script=Han})/gu, "")
    .replace(/^[*＊•·|\s]+|^[①-⑳] ?(?=\p{L})|[*＊:：|\s▼▾▽▲▴⌄∨∧›»>]+$/gu, "");
}

function commits(caption) {
  return WORDS.commit.test(caption) && !WORDS.noun.test(caption);
}

/** One of `Purpose` in controls.py. A caption that both searches and commits, like 保存查询, commits. */
function purposeOf(caption) {
  const words = caption.replace(/^[^\p{L}\p{N}×✕✖✗╳]+|[^\p{L}\p{N})×✕✖✗╳]+$/gu, "");
  if (WORDS.dismiss.test(words)) return "dismiss";
  if (commits(words)) return "commit";
  if (WORDS.reset.test(words)) return "reset";
  if (WORDS.advanced.test(words) || WORDS.unfold.test(words)) return "unfold";
  if (WORDS.fold.test(words) || WORDS.notSearch.test(words)) return "other";
  return WORDS.search.test(words) && words.length <= 8 ? "search" : "other";
}
