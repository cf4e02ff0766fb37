// What a promptfoo config asks for, and how it scores each test.
import * as v from "valibot";
import { isObject } from "../json-value.ts";
import { anything, fields } from "./parse-log.ts";

type Fields = Record<string, unknown>;

export const configSchema = v.object({ tests: anything, scenarios: anything, defaultTest: anything });
/** promptfoo has merged `defaultTest` into it. */
export const testCaseSchema = v.object({
  description: v.nullish(v.string()),
  vars: fields,
  metadata: fields,
  assert: v.nullish(v.array(v.looseObject({}))),
  threshold: anything,
  options: fields,
});
type Config = v.InferOutput<typeof configSchema>;
type TestCase = v.InferOutput<typeof testCaseSchema>;

function objectsIn(list: unknown): Fields[] {
  return Array.isArray(list) ? list.filter(isObject) : [];
}

/** A scenario runs each of its tests once for each entry of its `config`. */
export function plannedTests({ tests, scenarios }: Config): Fields[] {
  const ofScenario = ({ config, tests: own = [{}] }: Fields): Fields[] =>
    objectsIn(config).flatMap((shared: Fields) => objectsIn(own).map((test: Fields) => ({ ...shared, ...test })));
  return [...objectsIn(tests), ...objectsIn(scenarios).flatMap(ofScenario)];
}

/** Gives all that decides how a test is scored. The other options shape the prompt or the call, which are under test. */
export function scoringUnder(config: Config): (test: TestCase) => unknown {
  // A result leaves out its test's scoring function, so that is found in the config, by the test's description.
  const functions = new Map<unknown, Set<unknown>>();
  for (const { description, assertScoringFunction: name } of plannedTests(config)) {
    if (name) functions.set(description, (functions.get(description) ?? new Set<unknown>()).add(name));
  }
  const defaultFunction = isObject(config.defaultTest) ? config.defaultTest.assertScoringFunction : undefined;

  return ({ description, assert, threshold, options }: TestCase): unknown => {
    const { transform, postprocess, provider: judge, factuality, rubricPrompt: given } = options ?? {};
    // Grading makes these two changes to the test, so a run that failed before it must get them too.
    const rubricPrompt = given && typeof given === "object" ? JSON.stringify(given) : given;
    const assertions = (assert ?? []).map((each: Fields) =>
      String(each.type).endsWith("-rubric") ? { ...each, value: each.value || rubricPrompt } : each,
    );
    const scoringFunctions = [defaultFunction, ...(functions.get(description) ?? [])];
    return [assertions, threshold, transform || postprocess, judge, factuality, rubricPrompt, scoringFunctions];
  };
}
