---@type Procedure
return {
  run = function(input, base)
    local result = base(input)
    -- Most misjumps arrive, but the table will want to stop for them.
    result.go_on = result.go_on and result.outcome == "accurate"
    return result
  end,
}
