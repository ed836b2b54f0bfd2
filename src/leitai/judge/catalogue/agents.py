"""What can be said about an agent, in a match or in episodes."""

from leitai.judge.verdict import Reason, Verdict

MODEL_TOO_LARGE = Reason(
    Verdict.FE,
    "The model files take {size} MB, and the limit is {limit} MB. Send a smaller model, without checkpoints "
    "or training data.",
    "模型文件共 {size} MB，上限为 {limit} MB。请缩小模型，并去掉检查点和训练数据。",
)
BAD_REQUIREMENT = Reason(
    Verdict.FE,
    "Line {line} of requirements.txt does not name a package. Write one on each line, such as numpy>=1.22.",
    "requirements.txt 第 {line} 行不是包名。请每行写一个包，例如 numpy>=1.22。",
)
MISSING_PACKAGE = Reason(
    Verdict.FE,
    "requirements.txt asks for {package}, which this problem's runtime does not have, and nothing is "
    "installed for an entry. Do without it, or have it added to the runtime (at home, with --package).",
    "requirements.txt 需要 {package}，但本题的运行环境中没有，且评测不会为提交安装任何包。"
    "请改用其他包，或请主办方添加（本地对战可用 --package）。",
)
CRASHED = Reason(
    Verdict.RE,
    "The agent crashed or exited before the end. A trial run, or a run at home, shows its log.",
    "智能体在结束前崩溃或退出。试运行或在本地运行即可查看日志。",
)
SLOW_TO_START = Reason(
    Verdict.TLE,
    "The agent was not ready in time. Load a smaller model, or import less.",
    "智能体未能按时就绪。请加载更小的模型，或减少导入。",
)
SILENT = Reason(
    Verdict.TLE,
    "The agent stopped answering, and forfeited the game.",
    "智能体停止应答，本场判负。",
)
COMPUTES_OUT_OF_TURN = Reason(
    Verdict.TLE,
    "The agent kept computing outside its own turns, and forfeited the game. Stop its background work.",
    "智能体在自己的回合之外持续占用计算资源，本场判负。请停止后台任务。",
)
GARBLED = Reason(
    Verdict.OE,
    "The agent's reply was too large or could not be read. Return only the action.",
    "智能体的应答过大或无法读取。请只返回动作。",
)
BAD_ACTION = Reason(
    Verdict.OE,
    "The agent returned something that is not an action. Give it the shape and type of the action space, "
    "without NaN.",
    "智能体返回的不是合法动作。动作的形状和类型须与动作空间一致，且不含 NaN。",
)
BAD_ENVIRONMENT = Reason(
    Verdict.DE,
    "The problem's environment failed, through no fault of the submission. This costs no attempt.",
    "题目的仿真环境出错，与本次提交无关，不计入提交次数。",
)
BAD_BASELINE = Reason(
    Verdict.DE,
    "The problem's baseline agent failed, through no fault of the submission. This costs no attempt.",
    "题目的基线智能体出错，与本次提交无关，不计入提交次数。",
)
