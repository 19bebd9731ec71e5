// Someone without a seat has no stream, so this page asks until the GM has answered.
setInterval(async () => {
  if (document.hidden) return;
  const response = await fetch(location.href).catch(() => null);
  if (!response || response.status >= 500) return;
  if (!(await response.text()).includes('id="asking"')) location.reload();
}, 2000);
