// Runs in the page. Times are from a key press or a release to the next decoded picture.

window.watch = (image) => {
  window.watching?.abort();
  window.watching = new AbortController();
  const options = { capture: true, signal: watching.signal };
  window.pictures = [];
  const mark = (event) => (window.actedAt = event.timeStamp);
  document.addEventListener("keydown", mark, options);
  document.addEventListener("mouseup", mark, options);
  // `image` is looked up each time, since `interact` replaces its element.
  const loaded = async ({ target }) => {
    if (target !== image()) return;
    const width = target.naturalWidth;
    await target.decode().catch(() => {});
    pictures.push({ ms: performance.now() - window.actedAt, at: performance.now(), width });
    window.onPicture?.();
  };
  document.addEventListener("load", loaded, options);
};

// Resolves with the first picture's time, or with null after `patience` ms.
window.firstPicture = (patience) =>
  new Promise((resolve) => {
    window.onPicture = () => pictures.length && resolve(pictures[0].ms);
    onPicture();
    setTimeout(() => resolve(null), patience);
  });
