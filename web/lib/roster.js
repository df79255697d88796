// Reads a class's names as a teacher pastes them: from a spreadsheet, a document or a chat.

/** @param {RegExp[]} patterns */
const anyOf = (...patterns) => new RegExp(patterns.map((pattern) => pattern.source).join("|"), "iu");

/** A column with such a heading holds names, or a part of them. */
const NAME_HEADING = anyOf(
  /^(pupil|student|child|full|first|given|last|family)('?s)?[ _-]?names?$/,
  /^(names?|surnames?|forenames?|pupils?|students?|children)$/,
  /^((学生)?(姓\s*名|名字)|学生|姓|名)$/,
);
const OTHER_HEADING = /^(no\.?|nr\.?|#|id|number|class|gender|sex|e-?mail|序号|编号|学号|座号|班级|性别|备注)$/i;

/** A line above the names, such as "Class 3B" or "三年级二班名单". */
const TITLE = anyOf(
  /^(class|year|grade|room|period)\s+\d/,
  /\b(list|roster|register|names|pupils|students)\b/,
  /名单|名册|接龙|年级|[\d一二三四五六七八九十）)]班/,
);

/** "1.", "(2)", "3、", "04 ", "⑤", or a bullet. Digits that run on into a Latin word, as in "3B", are no number. */
const NUMBERING =
  /^(?:(?:no\.?\s*|[#(（[])?\p{Nd}+(?:\s*[.．。、)）\]:：号-]+|\s+|(?=\p{sc=Han})|$)|[\p{No}•·*@–—-])\s*/iu;

/** Before a number in the middle of a line, as in "1. Ann 2. Bo". */
const BEFORE_NUMBERING = /\s+(?=[(（]?\p{Nd}+[.．、)）])|(?=\p{No})|\s+(?=@)|(?<=\p{sc=Han})\s*(?=\p{Nd}+[.．、])/u;

const NOT_A_NAME = /^([\p{Nd}\s./:-]*|[mf男女]|male|female|boy|girl|[^\s@]+@\S+|\d\w{0,2})$/iu;
const CHINESE = /^[\p{sc=Han}·\s]+$/u;

/** @param {string} cell */
function tidy(cell) {
  const plain = cell.replace(/[\p{Cc}\p{Cf}]/gu, (sign) => (sign === "\u200d" || sign === "\u200c" ? sign : ""));
  return plain
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^"(.*)"$/, "$1")
    .trim();
}

/**
 * Chinese names hold no spaces. A space parts two names, unless it pads a short one, as in "王 芳".
 * @param {string} text
 */
function namesIn(text) {
  const name = tidy(text)
    .replace(NUMBERING, "")
    .replace(/[。.]$/, (stop, at, all) => (/\b\p{Lu}$/u.test(all.slice(0, at)) ? stop : ""))
    .trim();
  if (!CHINESE.test(name)) return NOT_A_NAME.test(name) ? [] : [name];
  return name.replace(/(?<=^| )(\S) (\S)(?= |$)/gu, "$1$2").split(" ");
}

/** @param {string[]} parts Of one name. */
function joined(parts) {
  const name = parts.filter(Boolean).join(" ");
  return CHINESE.test(name) ? name.replaceAll(" ", "") : name;
}

/**
 * Whether two cells look like a first name and a surname. Some names in a class will not, such as "Mary Ann".
 * @param {string[]} cells
 */
function isOneName(cells) {
  return CHINESE.test(cells[0]) ? [...cells[0]].length === 1 : !cells.some((cell) => /\s/.test(cell));
}

/**
 * @param {string[][]} rows
 * @returns {string[]}
 */
function namesInTable(rows) {
  const heading = rows.findIndex((row) => row.some((cell) => NAME_HEADING.test(cell)));
  if (heading >= 0) {
    const holdsNames = rows[heading].map((cell) => NAME_HEADING.test(cell));
    const namesOf = (/** @type {string[]} */ row) => row.filter((_, column) => holdsNames[column]);
    const areParts = new Set(namesOf(rows[heading])).size > 1;
    const cells = rows.slice(heading + 1).map(namesOf);
    return (areParts ? cells.map(joined) : cells.flat()).flatMap(namesIn);
  }
  // Such as the teacher's name beside each pupil's.
  const isSameInAll = rows[0]?.map((cell, column) => rows.length > 2 && rows.every((row) => row[column] === cell));
  const isOwn = (/** @type {string} */ cell, /** @type {number} */ column) =>
    !NOT_A_NAME.test(cell) && !TITLE.test(cell) && !isSameInAll[column];
  const cells = rows.map((row) => row.filter(isOwn)).filter((row) => row.length);
  const areParts =
    rows.length > 1 && cells.every((row) => row.length === 2) && 2 * cells.filter(isOneName).length > cells.length;
  return (areParts ? cells.map(joined) : cells.flat()).flatMap(namesIn);
}

/**
 * @param {string} pasted
 * @returns {string[]} In their order. Namesakes stay, for the teacher to tell apart.
 */
export function readRoster(pasted) {
  const lines = pasted.split(/[\r\n\u2028]+/).filter((line) => tidy(line));
  const first = tidy(lines[0] ?? "");
  const [label, rest] = first.split(/[:：](.*)/);
  if (rest !== undefined && !NUMBERING.test(first)) lines[0] = rest;
  else if (lines.length > 1 && TITLE.test(label) && !/[\t,，、;；]/.test(lines[0])) lines.shift();

  const cellsOf = (/** @type {string} */ line) =>
    line.includes("\t") ? line.split("\t") : line.split(/[,，;；|]|(?<!\p{Nd})、|\s(?:and|&)\s/u);
  const rows = lines.map((line) => cellsOf(line).flatMap((cell) => tidy(cell).split(BEFORE_NUMBERING)));
  return namesInTable(rows.filter((row) => !row.every((cell) => OTHER_HEADING.test(cell))));
}
