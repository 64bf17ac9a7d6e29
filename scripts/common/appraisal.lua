-- Comparisons and routes call this before and after a jump, to put one price on it.
---@type Procedure
return {
  about = "What the ship's stores and condition are worth, and what a day costs.",
  step = true,
  quote = true,
  run = function()
    return { worth = 0, daily_overheads = 0 }
  end,
}
