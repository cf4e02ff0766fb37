import { createWager, payoffDown, payoffUp } from "../betting.ts";
import type { GateCheck, GateVerdict } from "../checks.ts";
import { bestScore, type ScoreComparison, worstScore } from "../comparisons.ts";
import { comparedScores } from "../example-scores.ts";
import { mean } from "../figures.ts";
import type { Bars } from "../levels.ts";
import { excessText, marginRequirement, movedText, standInText } from "../margin-check.ts";
import { type Example, sharedExamples } from "../pairing.ts";
import { collectPairs } from "../pairs.ts";
import { SCORE_UNITS } from "../rows.ts";
import { widthOf } from "../scales.ts";
import { lacksScore, withStandIns } from "../stand-ins.ts";
import { countOf, quote } from "../text.ts";
import { progressOf, STAKES, UNSETTLED, type Watch } from "./watch.ts";

/** The examples stand for all possible inputs, so the bets do not gain from how few of them are left. */
export function watchMargin(rule: ScoreComparison, bars: Bars): Watch {
  const { key, scale, sign } = rule;
  const bound = -rule.margin / widthOf(scale);
  const [up, down] = [createWager(STAKES), createWager(STAKES)];
  const seen: Example[] = [];
  let [hasGap, hasPair] = [false, false];

  /** A missing score counts in the candidate's favour, so it cannot cause a failure. */
  function gainAtBest(example: Example): number[] {
    hasGap ||= [...example.candidate, ...example.baseline].some((row) => lacksScore(row, key));
    const candidate = withStandIns(example.candidate, [key], () => bestScore(rule) / SCORE_UNITS);
    const baseline = withStandIns(example.baseline, [key], () => worstScore(rule) / SCORE_UNITS);
    const scores = comparedScores({ ...example, candidate, baseline }, rule);
    return scores ? [(sign * (scores.candidate - scores.baseline)) / (scale.high - scale.low)] : [];
  }

  function verdict(): GateVerdict {
    if (down.reaches(bars.fail)) return "fail";
    // No drop can exceed a margin as wide as the scale.
    return hasPair && !hasGap && (bound <= -1 || up.reaches(bars.pass)) ? "pass" : "inconclusive";
  }

  return {
    verdict,
    progress: () => progressOf(up, down, bars),
    add(cluster) {
      const shared = sharedExamples(cluster);
      for (const example of shared) seen.push(example);
      const gains = shared.flatMap(gainAtBest);
      if (gains.length === 0) return;
      hasPair = true;
      if (bound > -1) up.add(payoffUp(mean(gains), bound));
      down.add(payoffDown(mean(gains), bound));
    },
    checks: () => [describe(rule, seen, verdict())],
  };
}

function describe(rule: ScoreComparison, seen: readonly Example[], verdict: GateVerdict): GateCheck {
  const pairs = collectPairs(seen, rule);
  const { change: actual, count, candidateMean, baselineMean, improved, worsened } = pairs;
  const requirement = marginRequirement(rule);
  if (count === 0) {
    return { ...requirement, actual: null, verdict, message: `The change in ${quote(rule.key)} ${UNSETTLED}.` };
  }
  const ending = {
    pass: `which rules out ${excessText(rule)}`,
    fail: `more than the ${rule.margin} allowed`,
    inconclusive: `which ${UNSETTLED}`,
  }[verdict];
  const message = `${movedText(rule, actual)} over ${countOf(count, "paired example")}${standInText(rule, pairs)}, ${ending}.`;
  return { ...requirement, actual, count, candidateMean, baselineMean, improved, worsened, verdict, message };
}
