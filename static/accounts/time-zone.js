// Tells the site the browser's time zone, for a visitor's pages and for a new account.
document.cookie = `time_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; max-age=31536000; samesite=lax`;
