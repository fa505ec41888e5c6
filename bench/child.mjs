// Measures one contest or report, for run.mjs.
const [folder, id, mode] = process.argv.slice(2);
const { default: measure } = await import(`./${folder}/${id}.mjs`);
process.send(await measure({ quick: mode === 'quick' }), () => process.disconnect());
