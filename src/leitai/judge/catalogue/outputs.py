"""Why an uploaded table of predictions cannot be scored.

These are for the `predictions` protocol. A program that has seen hidden inputs could signal with its choice
among them, so for its faults the entrant is told `runs.NO_OUTPUT` alone.
"""

from leitai.judge.verdict import Reason, Verdict

NO_TABLE = Reason(
    Verdict.OE,
    "The upload does not hold exactly one table of predictions. Send one CSV file.",
    "提交中没有预测表，或有不止一个。请只提交一个 CSV 文件。",
)
UNREADABLE_TABLE = Reason(
    Verdict.OE,
    "The table of predictions cannot be read. {fault}",
    "无法读取预测表，请按提示修改：{fault}",
)
UNKNOWN_COLUMNS = Reason(
    Verdict.OE,
    "The table's columns are unclear. Give it a header row with the columns {id} and {answer}.",
    "无法确定预测表各列的含义。请加上表头，列名为 {id} 和 {answer}。",
)
MISSING_IDS = Reason(
    Verdict.OE,
    "Some ids have no prediction. Give every id one row, and write it as the problem does: 007 is not 7.",
    "部分 id 没有预测。请为每个 id 给出一行，写法须与题目一致：007 不同于 7。",
)
REPEATED_ID = Reason(
    Verdict.OE,
    "Line {line} repeats an earlier id. Give every id exactly one row.",
    "第 {line} 行的 id 与前面重复。每个 id 只能有一行。",
)
