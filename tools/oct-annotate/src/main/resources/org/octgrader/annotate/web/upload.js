// Uploading. The files go to a draft on the server, which says what they hold. Nothing is added until that is confirmed.
import { $, counted, element, say } from "./page.js";

const HIDDEN = /(^|\/)(\.|__MACOSX\/)/;

let underWay = false;
addEventListener("beforeunload", (event) => underWay && event.preventDefault());

/** maxBytes() gives the size of the largest file that the server takes. */
export function uploadSection({ act, call }, maxBytes) {
  const pickers = [$("files"), $("folder")];
  const setUnderWay = (state) => {
    underWay = state;
    pickers.forEach((picker) => (picker.disabled = state));
  };
  for (const picker of pickers) {
    picker.onchange = async () => {
      const files = [...picker.files].filter((file) => !HIDDEN.test(pathOf(file)));
      picker.value = "";
      $("left-out").replaceChildren();
      setUnderWay(true);
      const outcome = await upload(files, call, maxBytes()).catch((refusal) => refusal.message);
      setUnderWay(false);
      await act(() => {});
      say("uploaded", outcome);
    };
  }
}

const pathOf = (file) => file.webkitRelativePath || file.name;

/** Returns what became of the files, in words. */
async function upload(files, call, maxBytes) {
  // The server refuses it too, but a browser reports that as a broken connection.
  const large = files.find((file) => file.size > maxBytes);
  if (large) {
    return `Nothing was added. ${pathOf(large)} is larger than ${maxBytes / 2 ** 20} MB. Copy it into the folder, or raise --max-upload.`;
  }
  const draft = `uploads/${(await call("POST", "uploads")).upload}`;
  let chosen;
  try {
    chosen = await sendAndConfirm(files, draft, call);
  } catch (refusal) {
    // If this fails too, the server deletes the draft when it next starts.
    await call("DELETE", draft).catch(() => {});
    return `Nothing was added. ${refusal.message}`;
  }
  say("uploaded", "Adding…");
  await call("POST", `${draft}/add`, chosen.layout);
  return `Added ${describe(chosen.contents)}.`;
}

async function sendAndConfirm(files, draft, call) {
  for (const [index, file] of files.entries()) {
    say("uploaded", `Uploading ${index + 1} of ${counted(files.length, "file")}…`);
    await call("PUT", `${draft}/file?path=${encodeURIComponent(pathOf(file))}`, file).catch((refusal) => {
      throw new Error(`${pathOf(file)}: ${refusal.message}`);
    });
  }
  say("uploaded", "Reading the files…");
  const { options, leftOut } = await call("POST", `${draft}/review`);
  const problems = new Set([...leftOut, ...options.flatMap((option) => option.problems)]);
  $("left-out").replaceChildren(...[...problems].map((problem) => element("li", {}, problem)));
  const useful = options.filter(({ contents }) => contents.volumes + contents.loneBScans > 0);
  const isCopy = options[0].contents.copies > 0 && !useful.includes(options[0]);
  if (useful.length === 0) {
    throw new Error(options.some(({ contents }) => contents.copies > 0) ? "The folder has these scans already." : "No scan among the files can be read.");
  }
  say("uploaded", isCopy ? "The folder has these pictures already, as a volume. Cancel, unless you want them graded apart as well." : "");
  // Where the plain reading adds nothing, the others are never the default.
  return confirmed(useful, files.length, useful.length === 1 && useful[0] === options[0]);
}

function confirmed(options, fileCount, checked) {
  $("review-title").textContent = `${options.length > 1 ? "What is" : "This is what is"} in ${counted(fileCount, "file")}${options.length > 1 ? "?" : ""}`;
  $("readings").replaceChildren(...options.map((option, value) =>
    element("label", {}, element("input", { type: "radio", name: "reading", required: true, value, checked }), " ", describe(option.contents))));
  $("review").hidden = false;
  return new Promise((resolve, reject) => {
    $("review").onsubmit = (event) => {
      event.preventDefault();
      resolve(options[$("review").elements.reading.value]);
    };
    $("cancel").onclick = () => reject(new Error("The upload was cancelled."));
  }).finally(() => ($("review").hidden = true));
}

function describe({ volumes, bScansInVolumes, loneBScans, patients, copies }) {
  const parts = [
    volumes > 0 && `${volumes === 1 ? "one volume" : counted(volumes, "volume")} (${counted(bScansInVolumes, "B-scan")})`,
    loneBScans > 0 && counted(loneBScans, "lone B-scan"),
  ];
  const known = copies > 0 ? `; not counting ${counted(copies, "scan")} that the folder has already` : "";
  return `${parts.filter(Boolean).join(" and ")}, of ${patients === 1 ? "one patient" : counted(patients, "patient")}${known}`;
}
