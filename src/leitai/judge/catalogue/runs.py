"""How a judgement can end, whatever the protocol."""

from leitai.judge.verdict import Reason, Verdict

SCORED = Reason(Verdict.OK, "The submission was scored.", "提交已评分。")
OUT_OF_TIME = Reason(
    Verdict.TLE,
    "The program ran out of time. The limit covers the whole run, loading the model included.",
    "程序超时。时间限制针对整个运行过程，包括加载模型。",
)
OUT_OF_MEMORY = Reason(
    Verdict.MLE,
    "The program used more memory than the limit allows. Try smaller batches or a smaller model.",
    "程序占用的内存超出限制。请尝试更小的批量或更小的模型。",
)
CRASHED = Reason(
    Verdict.RE,
    "The program ended with an error. A trial run on the public samples shows its log.",
    "程序因错误而结束。在公开样例上试运行即可查看日志。",
)
DISK_FULL = Reason(
    Verdict.RE,
    "The program filled its working folder and then failed. Write fewer or smaller files.",
    "程序写满了工作目录，随后出错。请减少写入的文件数量或大小。",
)
NO_OUTPUT = Reason(
    Verdict.OE,
    "No prediction could be scored. Give each input a prediction with the name, shape and type that the "
    "statement asks for, and without NaN.",
    "没有可评分的预测。请为每个输入给出预测，文件名、形状和类型须符合题目要求，且不含 NaN。",
)
BAD_DATA = Reason(
    Verdict.DE,
    "The problem's data is at fault, not the submission. This costs no attempt.",
    "题目数据有误，与本次提交无关，不计入提交次数。",
)
BAD_SCORER = Reason(
    Verdict.DE,
    "The problem's scorer failed, through no fault of the submission. This costs no attempt.",
    "题目的评分程序出错，与本次提交无关，不计入提交次数。",
)
IMPORTED_CODE_CRASHED = Reason(
    Verdict.RE,
    "The submission's code ended with an error. Check it against the starting kit, and zip the folder's "
    "contents, not the folder.",
    "提交的代码因错误而结束。请对照入门材料检查，并压缩文件夹里的内容，而不是文件夹本身。",
)
IMPORTED_SCORER_FAILED = Reason(
    Verdict.DE,
    "The scoring program gave no score. Check the files' names and form against the statement, and zip the "
    "folder's contents, not the folder. This costs no attempt.",
    "评分程序没有给出分数。请对照题目检查文件名和格式，并压缩文件夹里的内容，而不是文件夹本身。不计入提交次数。",
)
NO_SAMPLES = Reason(
    Verdict.DE,
    "This problem has no public samples to try a submission on.",
    "本题没有可供试运行的公开样例。",
)
JUDGE_FAILED = Reason(
    Verdict.IE,
    "The judge failed, through no fault of the submission. This costs no attempt.",
    "评测系统出错，与本次提交无关，不计入提交次数。",
)
