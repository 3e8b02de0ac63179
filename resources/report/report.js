// Conveniences only: the report can be read without scripts.
function reveal(element) {
  for (let at = element?.closest("details"); at; at = at.parentElement.closest("details")) {
    at.open = true;
    at.hidden = false;
  }
}

for (const tree of document.querySelectorAll(".tree")) {
  const points = [...tree.querySelectorAll("details")];
  const [tools, search, count] = [".tools", "input", "output"].map((s) => tree.querySelector(s));
  const [least, sort, size] = ["select", "[name=sort]", "[name=size]"].map((s) => tree.querySelector(s));
  const strength = (point) => Number(point.style.getPropertyValue("--strength"));
  const filter = () => {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const floor = Number(least?.value ?? 0);
    const isSearching = words.length > 0 || floor > 0;
    let found = 0;
    for (const element of [...points, ...tree.querySelectorAll("h4")]) element.hidden = isSearching;
    for (const point of points) {
      const [summary, comment] = point.children;
      const text = `${summary.textContent} ${comment.textContent}`.toLowerCase();
      const matches = isSearching && strength(point) >= floor && words.every((word) => text.includes(word));
      summary.classList.toggle("match", matches);
      if (matches) reveal(point);
      found += matches;
    }
    count.value = isSearching ? `${found} found` : "";
  };
  if (least) {
    const families = new Map();
    for (const point of points) {
      const before = point.previousElementSibling;
      families.set(point, families.get(before) ?? []);
      families.get(point).push(point);
    }
    least.onchange = filter;
    size.onchange = () => tree.classList.toggle("sized", size.checked);
    sort.onchange = () => {
      for (const family of new Set(families.values())) {
        const order = [...family].sort((a, b) => (sort.checked ? strength(b) - strength(a) : 0));
        const mark = document.createComment("");
        family[0].before(mark);
        for (const point of order) mark.before(point);
        mark.remove();
      }
    };
  }
  let typing;
  search.oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(filter, 200);
  };
  for (const button of tools.querySelectorAll("button")) {
    button.onclick = () => points.forEach((point) => (point.open = button.value === "open"));
  }
  tree.closest("article").addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (link && count.value) {
      search.value = "";
      if (least) least.value = "0";
      filter();
    }
    if (link) reveal(document.getElementById(link.hash.slice(1)));
  });
  tools.hidden = false;
}
reveal(document.getElementById(location.hash.slice(1)));
