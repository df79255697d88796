import assert from "node:assert/strict";
import { test } from "node:test";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { readRoster } from "../../web/lib/roster.js";

const reads = (names, ...pastes) => {
  for (const pasted of pastes) assert.deepEqual(readRoster(pasted), names, JSON.stringify(pasted));
};

test("names come out the same from a column, a chat or a spreadsheet", () => {
  reads(
    ["Ann", "Bo Li", "Zoë"],
    "Ann\nBo Li\nZoë",
    "\ufeffName\r\n\r\nAnn \r\n Bo\u00a0Li\r\n\r\nZoë\r\n",
    "Ann, Bo Li and Zoë.",
    "Class 3B: Ann; Bo Li; Zoë",
    "Class 3B\n1. Ann\n2) Bo Li\n(3) Zoë",
    "Our class list\n- Ann\n• Bo Li\n* Zoë",
    "1. Ann 2. Bo Li 3. Zoë",
    "1\tAnn\tF\t3B\n2\tBo Li\tM\t3B\n3\tZoë\tF\t3B\n4\t\t\t",
    "No.\tName\tEmail\tNotes\n1\tAnn\ta@x.org\tquiet\n2\tBo Li\t\t\n3\tZoë\tz@x.org\tnew",
    'id,name,teacher\n1,"Ann",Ms Day\n2,"Bo Li",Ms Day\n3,Zoë,Ms Day',
    "First name\tLast name\nAnn\t\nBo\tLi\nZoë\t",
    "@Ann @Bo Li @Zoë",
  );
});

test("so do Chinese names", () => {
  reads(
    ["张三", "王小明", "欧阳娜娜"],
    "张三，王小明、欧阳娜娜。",
    "张三 王小明　欧阳娜娜",
    "三年级二班名单\n1、张　三\n2．王小明\n３ 欧阳娜娜",
    "#接龙\n1. 张三\n2. 王小明\n3. 欧阳娜娜",
    "①张三②王小明③欧阳娜娜",
    "1、张三 2、王小明 3、欧阳娜娜",
    "01张三\n02王小明\n03欧阳娜娜",
    "三（2）班花名册\t\t\n学号\t姓名\t性别\n20260101\t张 三\t男\n20260102\t王小明\t男\n20260103\t欧阳娜娜\t女",
    "姓名：张三；王小明；欧阳娜娜",
    "张三\t王小明\n欧阳娜娜\t",
    "张\t三\n王\t小明\n欧阳\t娜娜",
  );
});

test("a name's own signs, its parts and its namesakes are kept", () => {
  reads(["Mary-Jo O'Neil", "Tom B.", "Mia", "Mia", "Li Ming 2"], "Mary-Jo O'Neil\nTom B.\nMia\nMia\nLi Ming 2");
  reads(["Smith Ann", "Jones Bo"], "Smith, Ann\nJones, Bo", "Smith\tAnn\nJones\tBo");
  reads(["Mary Ann Smith", "Bo Li", "Cy Wu"], "Mary Ann\tSmith\nBo\tLi\nCy\tWu", "Mary Ann, Smith\nBo, Li\nCy, Wu");
  reads(["Ann Lee", "Bo Li", "Cy Wu", "Di Fox"], "Ann Lee\tBo Li\nCy Wu\tDi Fox");
  reads(["张三", "李四", "王五", "赵六"], "张三\t李四\n王五\t赵六");
  reads(["Ann", "Bo"], "Ann, Bo");
  reads([], "", " \n\t\n", "姓名");
});

test("fuzz: any paste gives names that are plain text and were in it", () => {
  const signs = [...'\n\n\n\t\t  ,，、;:：.()①1３@"-|\r\0\u202e\u200b\ufeff\u00a0🦊'];
  const pieces = [...signs, "Ann", "Bo Li", "王", "小明", "Name", "姓名", "Class 3B", " and ", "<b>", "=1+1"];
  const random = xoroshiro128plus(1);
  const end = Date.now() + 1000 * Number(process.env.DSS_FUZZ_SECONDS ?? 0);
  for (let done = 0; done < 5000 || Date.now() < end; done++) {
    const piece = () => pieces[uniformInt(random, 0, pieces.length - 1)];
    const pasted = Array.from({ length: done % 30 }, piece).join("");
    for (const name of readRoster(pasted)) {
      const isPlain = name !== "" && name === name.trim() && !/[\p{Cc}\p{Cf}]/u.test(name);
      assert.ok(isPlain && [...name].every((sign) => sign === " " || pasted.includes(sign)), JSON.stringify(pasted));
    }
  }
});
