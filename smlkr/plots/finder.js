// Shows the word that is typed or tapped. finder.py supplies the arguments.
export default ({ box, status, everything, marks, bars, pairs, sentences }, cause) => {
  const { word, gain, rank, onset } = everything.data;
  if (cause === everything.selected) {
    if (!cause.indices.length) return;
    box.value_input = word[cause.indices[0]];
    cause.indices = [];
    return;
  }

  const tidy = (text) => text.normalize("NFC").trim();
  const fold = (text) => tidy(text).toUpperCase().toLowerCase();
  const number = (text) => text.replace("-", "−");
  const count = (value) => value.toLocaleString("en-GB");
  const names = (rows) => rows.map((row) => word[row]).join(", ");
  const where = (items, test) => [...items.keys()].filter((row) => test(items[row], row));

  const typed = tidy(box.value_input);
  const key = fold(typed);
  const matches = where(word, (name) => fold(name) === key);
  const found = matches.find((row) => tidy(word[row]) === typed) ?? matches[0];
  const links = where(pairs.word, (row) => row === found);
  const near = links.map((link) => pairs.neighbour[link]);
  const cosine = links.map((link) => pairs.cosine[link] / 100);

  const mark = (name, rows) => {
    marks[name].data = { x: rows, gain: rows.map((row) => gain[row]) };
  };
  mark("The word", found === undefined ? [] : [found]);
  mark("Neighbours", near);
  mark("Same onset", where(onset, (set) => set === onset[found]));
  bars.data = {
    y: [...near.keys()],
    word: near.map((row) => word[row]),
    cosine,
    align: cosine.map((value) => (value < 0 ? "left" : "right")),
    offset: cosine.map((value) => (value < 0 ? 6 : -6)),
  };

  const lines = [];
  if (found !== undefined) {
    const score = number(String(Number(gain[found].toPrecision(2))));
    const place = `${count(rank[found])} of ${count(word.length)}`;
    const likeness = near.map((row, k) => `${word[row]} (${number(cosine[k].toFixed(2))})`);
    const namesakes = where(word, (name) => fold(name).replace(/ \(\d+\)$/, "") === key);
    const others = namesakes.filter((row) => row !== found);
    lines.push(`${word[found]}: gain ${score}, rank ${place}.`);
    lines.push(`Neighbours (cosine): ${likeness.join(", ")}.`, sentences[onset[found]]);
    if (others.length) lines.push(`See also: ${names(others)}.`);
  } else if (typed) {
    const longer = where(word, (name) => fold(name).startsWith(key));
    lines.push(`“${typed}” is not among these ${count(word.length)} words.`);
    if (longer.length) lines.push(`Some that begin so: ${names(longer.slice(0, 8))}.`);
  } else {
    lines.push("Type a word, or click a dot.");
  }
  status.text = lines.join("\n");
};
