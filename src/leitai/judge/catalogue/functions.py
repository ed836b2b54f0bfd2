"""Which rule of the `functions` protocol a submission broke. Only problem.toml fills the blanks."""

from leitai.judge.verdict import Reason, Verdict


def _invalid(en: str, zh: str) -> Reason:
    return Reason(Verdict.OE, en, zh)


NO_FUNCTION = Reason(
    Verdict.RE,
    "{module} has no function named {function}. Define it, or import it, at the top level of the file.",
    "{module} 中没有名为 {function} 的函数。请在文件顶层定义或导入该函数。",
)
WRONG_PARAMETERS = Reason(
    Verdict.RE,
    "{function} cannot be called as {function}({parameters}). Give its parameters exactly these names.",
    "无法以 {function}({parameters}) 的形式调用 {function}。参数名必须与此完全一致。",
)
NO_RETURN = _invalid(
    "The program ended before {function} returned a value that the judge could read. Use return, not exit.",
    "{function} 尚未返回可供评测读取的值，程序就已结束。请使用 return，不要退出进程。",
)
VALUE_TOO_LARGE = _invalid(
    "What {function} returned is larger than the limit of {limit:,g} MB. Return only what is asked for.",
    "{function} 的返回值超过上限 {limit:,g} MB。请只返回题目要求的内容。",
)
NOT_AN_ARRAY = _invalid(
    "{function} must return a NumPy array of numbers or strings, not of Python objects.",
    "{function} 必须返回由数字或字符串组成的 NumPy 数组，不能包含 Python 对象。",
)
NOT_JSON = _invalid(
    "{function} must return a value that JSON can hold: numbers, strings, lists and dicts, without NaN.",
    "{function} 必须返回可用 JSON 表示的值：数字、字符串、列表和字典，且不含 NaN。",
)

NOT_A_PATH = _invalid(
    "{function} must return the path of its manifest, as a str or a Path.",
    "{function} 必须返回清单文件的路径，类型为 str 或 Path。",
)
FOLDER_UNUSABLE = _invalid(
    "{folder} was removed, replaced by a link, or filled past any limit. Write only the model's files in it.",
    "{folder} 已被删除、被替换为链接，或其中的内容远超限制。请只在其中写入模型文件。",
)
MANIFEST_OUTSIDE = _invalid(
    "The path that {function} returned is not inside {folder}. Write the manifest there, and return its "
    "whole path.",
    "{function} 返回的路径不在 {folder} 之内。请把清单写入该目录，并返回其完整路径。",
)
NO_MANIFEST = _invalid(
    "There is no plain file at the path that {function} returned. Return the path of the manifest itself, "
    "not of a folder or a link.",
    "{function} 返回的路径上没有普通文件。请返回清单文件本身的路径，而不是文件夹或链接。",
)
MANIFEST_NOT_JSON = _invalid(
    "The manifest is not a JSON object of at most 1 MB. Write it with json.dump, and return its path, not "
    "the model's.",
    "清单不是 1 MB 以内的 JSON 对象。请用 json.dump 写入，并返回清单的路径，而不是模型的路径。",
)
MANIFEST_VERSION = _invalid(
    'The manifest must have "format_version": 1, as a whole number.',
    '清单必须包含 "format_version": 1，且其值为整数。',
)
MANIFEST_FILES = _invalid(
    'The manifest must have "model_files": a list of file names, each a string.',
    '清单必须包含 "model_files"，其值为由文件名字符串组成的列表。',
)
MODEL_PATH_LEAVES = _invalid(
    "A path in model_files is absolute or has .. in it. Give each one relative to {folder}.",
    "model_files 中有绝对路径或含 .. 的路径。请使用相对于 {folder} 的路径。",
)
MODEL_FILE_MISSING = _invalid(
    "A name in model_files is not a plain file in {folder}. List files that exist, one by one, and no "
    "folders or links.",
    "model_files 中有一项不是 {folder} 内的普通文件。请逐个列出实际存在的文件，不要列出文件夹或链接。",
)
MODEL_TOO_MANY_FILES = _invalid(
    "The model has more than the limit of {limit:,} files. Save it in fewer.",
    "模型的文件数量超过上限 {limit:,} 个。请减少文件数量。",
)
MODEL_TOO_LARGE = _invalid(
    "The model is larger than the limit of {limit:,g} MB. Save a smaller one.",
    "模型大小超过上限 {limit:,g} MB。请缩小模型。",
)

NOT_A_TABLE = _invalid(
    "{function} must return a pandas.DataFrame.",
    "{function} 必须返回 pandas.DataFrame。",
)
WRONG_COLUMNS = _invalid(
    "The DataFrame must have exactly these columns: {columns}. Its index does not count as one.",
    "DataFrame 必须恰好包含以下各列：{columns}。索引不算作列。",
)
COLUMN_ORDER = _invalid(
    "The DataFrame's columns are in the wrong order. Arrange them as {columns}.",
    "DataFrame 的列顺序不对。请按 {columns} 排列。",
)
UNKNOWN_ID = _invalid(
    "The column {column} holds an id that was not given. Copy the ids from the input, unchanged.",
    "{column} 列中含有输入中没有的 id。请原样使用输入中的 id。",
)
REPEATED_ID = _invalid(
    "The column {column} holds an id twice. Give every id exactly one row.",
    "{column} 列中有重复的 id。每个 id 只能有一行。",
)
MISSING_ID = _invalid(
    "The column {column} lacks some of the given ids. Give every id one row.",
    "{column} 列缺少部分 id。请为每个 id 给出一行。",
)
VALUE_NOT_ALLOWED = _invalid(
    "Every value in the column {column} must be one of {values}.",
    "{column} 列的每个值都必须是 {values} 之一。",
)
