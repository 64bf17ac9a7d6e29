-- Figures as a game master would say them.
local words = {}

--- Such as "1 day" or "3 days".
---@param count number
---@param noun string
---@return string
function words.count(count, noun)
  local ending = string.sub(noun, -1) == "x" and "es" or "s"
  return count .. " " .. noun .. (count == 1 and "" or ending)
end

--- Such as "fails by 2".
---@param shifts integer
---@return string
function words.standing(shifts)
  return shifts == 0 and "ties, which succeeds" or (shifts > 0 and "succeeds by " or "fails by ") .. math.abs(shifts)
end

return words
