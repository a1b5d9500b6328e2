//! Squarified treemaps, after Bruls, Huizing and van Wijk (2000).

use super::Rect;

/// Divides `area` in proportion to `weights`, which are positive and sorted from the largest.
pub fn squarify(weights: &[f32], mut area: Rect) -> Vec<Rect> {
    let mut tiles = Vec::with_capacity(weights.len());
    let mut left: f32 = weights.iter().sum();
    while let [largest, ..] = weights[tiles.len()..] {
        let rest = &weights[tiles.len()..];
        let (long, short) = (area.width.max(area.height), area.width.min(area.height));
        // The worst aspect ratio in a strip along the short side.
        let badness = |sum: f32, smallest: f32| {
            let thickness = long * sum / left;
            (short * largest / sum / thickness).max(thickness / (short * smallest / sum))
        };
        let (mut count, mut sum) = (1, largest);
        while count < rest.len() && badness(sum + rest[count], rest[count]) <= badness(sum, rest[count - 1]) {
            (count, sum) = (count + 1, sum + rest[count]);
        }
        let (thickness, is_wide) = (long * (sum / left).clamp(0.0, 1.0), area.width >= area.height);
        let mut offset = 0.0;
        for weight in &rest[..count] {
            let length = short * weight / sum;
            tiles.push(match is_wide {
                true => Rect { x: area.x, y: area.y + offset, width: thickness, height: length },
                false => Rect { x: area.x + offset, y: area.y, width: length, height: thickness },
            });
            offset += length;
        }
        area = match is_wide {
            true => Rect { x: area.x + thickness, width: area.width - thickness, ..area },
            false => Rect { y: area.y + thickness, height: area.height - thickness, ..area },
        };
        left = (left - sum).max(f32::MIN_POSITIVE);
    }
    tiles
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_have_their_share_of_the_area_and_stay_squarish() {
        let weights = [6.0, 6.0, 4.0, 3.0, 2.0, 2.0, 1.0];
        let tiles = squarify(&weights, Rect { x: 0.0, y: 0.0, width: 6.0, height: 4.0 });
        for (tile, weight) in tiles.iter().zip(weights) {
            assert!((tile.width * tile.height - weight).abs() < 1e-4, "{tile:?}");
            assert!(tile.width.max(tile.height) / tile.width.min(tile.height) < 3.0, "{tile:?}");
            assert!(tile.x + tile.width < 6.001 && tile.y + tile.height < 4.001, "{tile:?}");
        }
    }
}
