import { expect, it } from "vitest";
import { keysInCode } from "./feedback-keys.ts";

it.each([
  ["python", 'return {\n "key": "has_output",\n "score": bool(x),\n "comment": "a" if x else "b"}', ["has_output"]],
  ["python", "return {'a': 1, \"b c\": f({'inner': 1}), 'comment': f'{x}'}", ["a", "b c"]],
  ["python", 'return {"key": name, "score": 1}', []],
  ["python", "return {name: 1}", []],
  ["javascript", "if (x) return { short: true }; return ({ short: false, 'is-long': 1 });", ["short", "is-long"]],
  ["javascript", 'return { score: 1, key: "k" };', ["k"]],
])("reads the keys of %s: %s", (language, code, keys) => {
  expect(keysInCode(code, language)).toEqual(keys);
});
