// The app under test: a small solver of word problems, in three versions. It stands where your model call would.

const NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");

function digitsIn(question: string): number[] {
  return (question.match(/\d+(,\d{3})*/g) ?? []).map((digits) => Number(digits.replaceAll(",", "")));
}

/** Learns number words, but cuts "1,200" in two on the way. */
function wordsIn(question: string): number[] {
  return (question.toLowerCase().match(/\w+/g) ?? []).flatMap((word) => {
    if (/^\d+$/.test(word)) return Number(word);
    return NUMBER_WORDS.includes(word) ? NUMBER_WORDS.indexOf(word) : [];
  });
}

function wordsAndThousandsIn(question: string): number[] {
  return wordsIn(question.replace(/(?<=\d),(?=\d{3})/g, ""));
}

const NUMBER_READERS = { v1: digitsIn, v2: wordsIn, v3: wordsAndThousandsIn };
export type Version = keyof typeof NUMBER_READERS;

export function solve(version: Version, question: string): string {
  const [first, second] = NUMBER_READERS[version](question);
  if (first === undefined || second === undefined) return "I don't know.";
  if (/\b(splits?|shares?|divides?)\b/.test(question)) return String(first / second);
  if (/\b(each|times)\b/.test(question)) return String(first * second);
  return String(/\b(left|sells|loses)\b/.test(question) ? first - second : first + second);
}
