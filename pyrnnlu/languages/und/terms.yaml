# Any language without a folder of its own: digits only.
settings: {decimal_mark: ","}
