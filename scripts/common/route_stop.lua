-- Declare as inputs the traits of a world that matter, such as `port`, and return a list of
-- { name, grade, price, days }, your first choice first.
---@type Procedure
return {
  about = "For routes: the ways to get fuel at a world.",
  step = true,
  quote = true,
  run = function()
    return {}
  end,
}
