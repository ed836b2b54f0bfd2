"""Why an upload is refused. No code has run yet, so these sentences may quote the upload."""

from leitai.judge.verdict import Reason, Verdict


def _refusal(en: str, zh: str) -> Reason:
    return Reason(Verdict.FE, en, zh)


NOT_A_ZIP = _refusal(
    "The upload is not a ZIP archive. Pack the files as ZIP; RAR, 7z and tar are not accepted.",
    "上传的文件不是 ZIP 压缩包。请用 ZIP 格式打包，不支持 RAR、7z 和 tar。",
)
NOT_RESULTS = _refusal(
    "{name} is not a kind of file that can be scored. Send .npy, CSV or JSON files, bare or in a ZIP.",
    "无法为 {name} 这类文件评分。请提交 .npy、CSV 或 JSON 文件，可直接上传，也可打包为 ZIP。",
)
DAMAGED = _refusal(
    "The ZIP archive is damaged or incomplete. Create it again, and upload the new one.",
    "ZIP 压缩包已损坏或不完整。请重新打包后再上传。",
)
EMPTY = _refusal(
    "The upload is empty. Add your files and send it again.", "上传的内容为空。请加入文件后重新提交。"
)
ENCRYPTED = _refusal(
    "{name} is protected by a password. Create the ZIP without one.",
    "{name} 设有密码。请重新打包，不要设置密码。",
)
COMPRESSION = _refusal(
    "{name} is compressed in an unusual way. Create the ZIP with the standard method, Deflate.",
    "{name} 使用了不支持的压缩算法。请用标准的 Deflate 算法重新打包。",
)
TOO_LARGE = _refusal(
    "The upload is {size:,.1f} MB, and the limit is {limit:,g} MB. Leave out what the judge does not need.",
    "上传的文件有 {size:,.1f} MB，上限为 {limit:,g} MB。请去掉评测用不到的文件。",
)
TOO_LARGE_UNPACKED = _refusal(
    "Unpacked, the upload is larger than the limit of {limit:,g} MB. Leave out what the judge does not need.",
    "解压后的大小超过上限 {limit:,g} MB。请去掉评测用不到的文件。",
)
TOO_MANY_FILES = _refusal(
    "The upload holds more than the limit of {limit:,} files. Leave out what the judge does not need.",
    "文件数量超过上限 {limit:,} 个。请去掉评测用不到的文件。",
)
PATH_LEAVES = _refusal(
    "The path {name} leaves the submission's folder. Zip from inside that folder, with relative paths.",
    "路径 {name} 指向了提交目录之外。请在该目录内用相对路径打包。",
)
LINK_LEAVES = _refusal(
    "{name} is a link that leaves the submission's folder. Put the file itself in its place.",
    "{name} 是指向提交目录之外的链接。请换成文件本身。",
)
PATH_TOO_LONG = _refusal(
    "The path {name} is too long or too deep. Shorten it.",
    "路径 {name} 过长或层级过深，请缩短。",
)
NAME_TWICE = _refusal(
    "The upload holds two things named {name}. Keep one, and create the ZIP again.",
    "压缩包中有两个名为 {name} 的项目。请只保留一个后重新打包。",
)
INSIDE_FOLDER = _refusal(
    "{name} is inside the folder {folder}/. Zip the folder's contents, not the folder.",
    "{name} 位于文件夹 {folder}/ 之内。请压缩文件夹里的内容，而不是文件夹本身。",
)
MISNAMED = _refusal(
    "The upload has {found}, but the judge needs {name}. Rename it exactly so.",
    "压缩包中的文件名是 {found}，而评测需要 {name}。请改为完全一致的名称。",
)
MISSING = _refusal(
    "The upload has no {name}. Put it at the top level of the ZIP.",
    "压缩包中没有 {name}。请把它放在 ZIP 的根目录。",
)
BAD_METADATA = _refusal(
    "{name} is not a short, valid YAML file. Correct it, or leave it out if you are sending results.",
    "{name} 不是简短且有效的 YAML 文件。请修正；如果提交的是结果文件，可将其删除。",
)
