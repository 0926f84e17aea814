/** @param {string} folder */
export async function loadSolver(folder) {
  /** @type {typeof import("highs").default} */
  const create = (await import(`${folder}highs.js`)).default;
  const highs = await create({ locateFile: () => `${folder}highs.wasm` });
  const { modelStatus, variableType } = highs.constants;

  return {
    /**
     * @param {Record<string, number[]>} program the IntegerProgram of scanner/rules/audit/highs.py
     * @param {Record<string, boolean | string | number>} options
     */
    solve: ({ costs, column_upper, row_lower, row_upper, starts, rows, values }, options) => {
      const size = { numCols: costs.length, numRows: row_lower.length };
      /** @type {import("highs").ModelData} */
      const data = {
        ...size,
        colCost: costs,
        colLower: costs.map(() => 0),
        colUpper: column_upper,
        rowLower: row_lower,
        rowUpper: row_upper,
        matrix: { format: "csc", ...size, starts, indices: rows, values },
        integrality: costs.map(() => variableType.integer),
      };
      return highs.withModel(data, (model) => {
        model.options.set(options);
        model.run();
        const [status] =
          Object.entries(modelStatus).find(([, code]) => code === model.getModelStatus()) ?? [];
        return { status, minimum: model.getObjectiveValue() };
      });
    },
  };
}
