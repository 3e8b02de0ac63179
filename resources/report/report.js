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
  const filter = () => {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const isSearching = words.length > 0;
    let found = 0;
    for (const element of [...points, ...tree.querySelectorAll("h4")]) element.hidden = isSearching;
    for (const point of points) {
      const [summary, comment] = point.children;
      const text = `${summary.textContent} ${comment.textContent}`.toLowerCase();
      const matches = isSearching && words.every((word) => text.includes(word));
      summary.classList.toggle("match", matches);
      if (matches) reveal(point);
      found += matches;
    }
    count.value = isSearching ? `${found} found` : "";
  };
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
    if (link && search.value) {
      search.value = "";
      filter();
    }
    if (link) reveal(document.getElementById(link.hash.slice(1)));
  });
  tools.hidden = false;
}
reveal(document.getElementById(location.hash.slice(1)));
