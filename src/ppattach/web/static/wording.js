// Figures and messages as the page words them.
export const number = (value) => value.toLocaleString("en");

export const counted = (size, noun) => `${number(size)} ${noun}${size === 1 ? "" : "s"}`;

export const score = (value) => (value === null ? "none" : String(Number(value.toPrecision(3))));

// The server's messages are worded for a command line.
export const asSentence = (text) => text[0].toUpperCase() + text.slice(1).replace(/\.?$/, ".");

export function shortened(text, limit) {
  const words = text.split(/\s+/);
  return words.length > limit ? `${words.slice(0, limit).join(" ")} …` : text;
}
