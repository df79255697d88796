// Gives each chart of a report the buttons that save it.

/** Pixels of a PNG for each unit of its chart: enough to print. */
const SHARPNESS = 3;

/** @param {SVGSVGElement} chart */
function asSvg(chart) {
  return `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(chart))}`;
}

/** @param {SVGSVGElement} chart */
async function asPng(chart) {
  const image = new Image();
  image.src = asSvg(chart);
  await image.decode();
  const canvas = document.createElement("canvas");
  canvas.width = image.width * SHARPNESS;
  canvas.height = image.height * SHARPNESS;
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL();
}

/**
 * @param {string | undefined} label
 * @param {string} name The file's.
 * @param {() => string | Promise<string>} address
 */
function saveButton(label, name, address) {
  const button = document.createElement("button");
  button.textContent = label ?? name;
  button.addEventListener("click", async () => {
    Object.assign(document.createElement("a"), { href: await address(), download: name }).click();
  });
  return button;
}

const { saveSvg, savePng } = document.body.dataset;
for (const [index, chart] of document.querySelectorAll("svg").entries()) {
  const name = `figure-${index + 1}`;
  chart.after(
    saveButton(saveSvg, `${name}.svg`, () => asSvg(chart)),
    saveButton(savePng, `${name}.png`, () => asPng(chart)),
  );
}
