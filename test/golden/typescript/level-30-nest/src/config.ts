export default () => ({ app: { apiPrefix: process.env.API_PREFIX || "api" } });
