// The cases to review, and the viewer in which their pictures enlarge. Reviews.java says what a case holds.

const enlarged = byId("enlarged");
let enlargedLooks = [];

const viewer = new Viewer(enlarged.appendChild(element("div", {})), {
  describe: (at) => enlargedLooks[at].caption,
  onShow: (at) => (enlarged.querySelector("a").href = enlargedLooks[at].address),
});
viewer.addOverlay({
  name: "Extent",
  legend: "blue bar: its extent",
  draw: (frame, at) => extentMarks(frame, enlargedLooks[at].extents ?? []),
});
enlarged.onkeydown = (event) => viewer.handleKey(event);

function enlarge(title, looks, look) {
  enlargedLooks = looks;
  enlarged.querySelector("b").textContent = title;
  enlarged.showModal();
  viewer.open(looks.map(({ frame }) => frame), looks.indexOf(look));
}

const looksOf = (scan, when) => scan.looks.map((look) => ({
  ...look,
  caption: `${when}${scan.date ? `${scan.date}, ` : ""}B-scan ${look.bscan}: ${look.words}`,
  address: reportOf(scan.key) + addressOf(look.bscan, look.label),
}));

function thumbnail(look, onclick) {
  const frame = { ...look.frame, box: look.frame.retina };
  const picture = pictureOf(frame);
  picture.append(...extentMarks(frame, look.extents ?? []));
  picture.style.aspectRatio = aspectOf(frame) / (hasScale(frame) ? Viewer.DEPTH_STRETCH : 1);
  return element("button", { type: "button", "aria-label": `Enlarge ${look.caption}`, onclick }, picture);
}

function caseRow(review) {
  const who = [review.patient ? named(review.patient) : "Unknown patient", review.eye].filter(Boolean).join(", ");
  const now = looksOf(review.scan, "");
  const before = review.before ? looksOf(review.before, "Before, ") : [];
  // In the viewer each earlier B-scan comes just before its later one, so that one step compares them.
  const pictured = now.flatMap((look, at) => [before[at], look]).filter((look) => look?.frame);
  const figures = (looks) => element("div", { class: "columns looks" }, ...looks.map((look) => element("figure", {},
    look.frame ? thumbnail(look, () => enlarge(who, pictured, look)) : "",
    element("figcaption", {}, element("a", { href: look.address }, look.caption)))));
  const link = (scan) => element("a", { href: reportOf(scan.key) }, named(scan.name));
  return element("div", { class: "row" },
    element("div", {}, element("b", {}, who), `: ${review.claim}`),
    element("div", { class: "hint sentence" }, review.grounds, " Report: ", link(review.scan),
      ...(review.before ? ["; before: ", link(review.before)] : [])),
    ...(before.length ? [figures(before)] : []),
    figures(now));
}
