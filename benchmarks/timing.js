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

// Resolves once a picture of at least this width has come, or with null after `patience` ms.
window.picture = (width, patience) =>
  new Promise((resolve) => {
    window.onPicture = () => {
      const found = pictures.find((picture) => picture.width >= width);
      if (found) resolve(found.ms);
    };
    onPicture();
    setTimeout(() => resolve(null), patience);
  });
